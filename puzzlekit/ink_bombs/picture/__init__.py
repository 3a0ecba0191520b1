"""How Ink Bombs looks, sounds and is worked."""
