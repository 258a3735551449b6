"""The four models of Agarwal et al. 2019, "Good, Neutral or Bad", and their evaluation."""
