"""Solves combinatorial games on graphs, exactly.

    >>> import sprague
    >>> sprague.solve("graph-nim", "complete(4)")
    [{'graph': 'complete(4)', 'grundy': 2, 'outcome': 'N'}]

`solve`, `moves`, `graphs`, `products` and `sequence` are the commands of the same names, with their options
as keywords. `Value` is the value of a game, and `read` opens a result file.
"""

from ._commands import graphs, moves, products, sequence, solve
from ._engine import Error, Note, Unanswered, __version__, forget
from ._moves import Labelling, Turn
from ._results import Results, read
from ._rows import Row
from ._value import Thermograph, Value

__all__ = [
    "Error",
    "Labelling",
    "Note",
    "Results",
    "Row",
    "Thermograph",
    "Turn",
    "Unanswered",
    "Value",
    "__version__",
    "forget",
    "graphs",
    "moves",
    "products",
    "read",
    "sequence",
    "solve",
]
