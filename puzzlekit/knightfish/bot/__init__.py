"""The bots, and the rating that ranks a score among theirs."""
