from puzzlekit._sending.script import source_of

__all__ = ["source_of"]
