"""The two games: their rules, with all that the lab and the workbench ask of them."""
