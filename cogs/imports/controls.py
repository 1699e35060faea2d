"""What each of an import's buttons asks for."""

from cogs.core.buttons import Control


class ConfirmImport(Control, verb="import"):
    import_id: int


class CancelImport(Control, verb="cancel_import"):
    import_id: int


class WatchImport(Control, verb="watch_import"):
    import_id: int
