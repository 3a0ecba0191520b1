"""What the kit learns of a world game by playing it. All of it is a guess, and none of it backs a proof."""
