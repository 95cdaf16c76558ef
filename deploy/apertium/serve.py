"""Run Debian's APy with the modes beside this file: `/usr/bin/python3 serve.py [ADDRESS [PORT]]`.

APy has no option for its address and would listen on all of them, so its `bind` is given one.
"""

import sys
from functools import partialmethod
from pathlib import Path

address, port = [*sys.argv[1:], *("127.0.0.1", "2737")[len(sys.argv) - 1 :]]
sys.argv[1:] = ["--port", port, str(Path(__file__).with_name("modes"))]

# APy reads its arguments as it is imported.
from apertium_apy import apy  # noqa: E402
from tornado.httpserver import HTTPServer  # noqa: E402

HTTPServer.bind = partialmethod(HTTPServer.bind, address=address)
apy.main()
