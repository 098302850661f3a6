"""Problems with the library's files, for clients that may not import the store."""

from claysim.store.problems import FileProblem, ProblemKind

__all__ = ["FileProblem", "ProblemKind"]
