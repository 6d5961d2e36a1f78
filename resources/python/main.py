"""What Framemill starts. `main.py environment` makes the environment; `main.py serve` answers requests."""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))

if __name__ == "__main__":
    from framemill_python import link

    engine = link.attach()
    try:
        if sys.argv[1] == "environment":
            from framemill_python import environment

            engine.send(b"done", os.fsencode(environment.usual_interpreter()))
        else:
            from framemill_python import server

            server.serve(engine)
    except Exception as error:
        engine.send(b"failed", str(error).encode(errors="replace"))
