"""The recipe of the default model: one small encoder with a head for each label line."""
