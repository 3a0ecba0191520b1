"""The game's own bots."""

from . import quick

BOTS = {"expert": quick.safe, "safe": quick.safe, "combo": quick.combo, "crafty": quick.crafty}
