"""A step of a "by hand" command, for a compiler that takes only UTF-8 with no byte-order mark.

Arguments: the source, and the copy to make.
"""

import sys
from pathlib import Path

from fuzz.model.files import decode, read_bytes, write_atomically

if __name__ == "__main__":
    source, copy = map(Path, sys.argv[1:])
    write_atomically(copy, decode(read_bytes(source)).encode())
