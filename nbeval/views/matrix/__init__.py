"""The confusion matrix of any number of classes. `card` puts its panels together."""
