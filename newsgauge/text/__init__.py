"""From pages to words: extraction, language, sentences and tokens."""
