import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"].join("|");

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: `:matches(AssignmentExpression > .left, CallExpression > .callee)[property.name=/^(${markup})$/]`,
          message: "Page text is only ever inserted as text.",
        },
      ],
    },
  },
  {
    ignores: ["extension/background/service.js"],
    rules: {
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket"],
    },
  },
];
