"""Finding levels that are as a designer asks, and advice on the one that she is drawing."""
