"""The one table of measurements: what the solver, or the bots, found for each set of rules and each level."""
