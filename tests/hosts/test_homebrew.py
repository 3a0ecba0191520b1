"""Homebrew points `sys.base_prefix` at a link once Python has started, so no module's path begins with it."""

import subprocess
import sys

PROGRAM = """
import os, random, sys, sysconfig

os.symlink(sys.base_prefix, "opt")
path = sysconfig.get_path
sysconfig.get_path = lambda name: path(name).replace(sys.base_prefix, os.path.abspath("opt"))
assert not random.__file__.startswith(sysconfig.get_path("stdlib"))

from puzzlekit._core.faults import Fault, is_installed
from puzzlekit._sending.parcels import pack, unpack

def deal():
    return random.choice([])

sent, _ = unpack(pack(deal).data)
assert sent.__globals__["random"] is random

try:
    deal()
except IndexError as error:
    print(Fault.of(error).code, is_installed(random.__file__), is_installed(__file__))
"""


def test_a_rule_is_sent_and_its_error_quoted_though_the_standard_library_is_behind_a_link(tmp_path):
    (tmp_path / "game.py").write_text(PROGRAM)
    said = subprocess.check_output([sys.executable, "game.py"], cwd=tmp_path, text=True)
    assert said.strip() == "return random.choice([]) True False"
