"""How rules leave the kernel: for a worker, a page, a notebook or a save.

One rule holds for all. What is installed goes by name. What the designer wrote goes whole, with the
variables that it reads as they are now. A worker runs the same Python, so `parcels` sends it compiled code.
Every other reader gets a `script`, which is text.
"""
