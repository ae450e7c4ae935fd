"""How much input is accepted. Anything larger is refused quickly, with a message."""

MAX_FILE_MB = 500
MAX_UNPACKED_MB = 2_000  # a workbook is a zip file
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 250_000_000
MAX_WORKBOOK_CELLS = 5_000_000  # for writing one, which is done in memory
MAX_EDIT_DEPTH = 10_000
MAX_CLASSES = 250
MAX_TARGET = 1e100  # of a regression
MAX_WEIGHT = 1e9  # of a row or a class
MIN_TOTAL_WEIGHT = 0.001
MAX_TREES = 2_000  # in an ensemble
MAX_ENSEMBLE_NODES = 20_000_000
MAX_NODES = 5_000_000
MAX_SQL_CONDITIONS = 200_000
MAX_IMPORT_DEPTH = 400  # of a tree from elsewhere
MAX_IMPORT_NODES = 50_000
MAX_IMPORT_MB = 10
MAX_IMPORT_FILES = 300  # for one class, in the app
