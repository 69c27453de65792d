"""The features of the log-linear model."""
