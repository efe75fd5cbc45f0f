"""Every limit of size. Input past one is refused before it is read whole. See docs/limits.md."""

MEGABYTE = 1024 * 1024

PLAYERS = 9_999  # the TRF has four columns for a pairing number
TEAMS = 2_500
TRF_TEAMS = 999  # the TRF has three columns for a team's number
BOARDS = 40  # of a team match
ROUNDS = 200
TIEBREAKS = 100

TRF_BYTES = 32 * MEGABYTE
TRF_LINES = 200_000
TRF_LINE_CHARACTERS = 60_000  # room to name every player
TRF_ACCELERATED = 500_000  # players named by all the records 250 and XXA together
TRF_GENERAL_BONUSES = 200  # records 299 that name no player
TRF_TEAM_BONUSES = 1_000  # records 299 of a team event

SETTINGS_BYTES = MEGABYTE  # prize rules, generator settings, tables of places
PRIZE_LISTS = 100
PRIZE_PLACES = 200

CIRCUIT_STAGES = 100
CIRCUIT_FILES = 300  # a stage may have one for each section
CIRCUIT_RESULTS = 20_000  # the players of every stage, added up
CIRCUIT_GROUPS = 200

ENTRY_LIST_BYTES = 32 * MEGABYTE  # a spreadsheet counts by its unpacked size
ENTRY_LIST_ROWS = 20_000
RATING_LIST_BYTES = 2048 * MEGABYTE  # unpacked; these lists are streamed
LIST_LINE_CHARACTERS = 10_000
LIST_ELEMENT_BYTES = MEGABYTE  # one row of a workbook, or one player of an XML list
LIST_EMPTY_ROWS = 2**21  # of a text file; twice what a sheet of Excel holds
LIST_COLUMNS = 100  # cells further right hold nothing that an entry needs, and are skipped
LIST_CELL_CHARACTERS = 1_000  # the rest of a cell is skipped
WORKBOOK_STYLE_BYTES = 4 * MEGABYTE  # its styles, or its table of sheets and named ranges
WORKBOOK_MEMORY_BYTES = 512 * MEGABYTE  # for the process that reads it
WORKBOOK_SECONDS = 20

PGN_GAME_BYTES = MEGABYTE  # files are streamed, so the limit is on one game
PGN_TAG_CHARACTERS = 2_000  # PGN's own limit is 255
PGN_NESTING = 100  # variations inside variations
MENDING_PLIES = 1_000  # of one scoresheet
MENDING_WORK = 1_500_000  # half-moves played in search of one game's readings

TEXT_CHARACTERS = 500  # a name or a setting of a saved event
NOTES_CHARACTERS = 10_000  # the arbiter's notes for the report sheet
SECTIONS = 50  # that one entry list may ask for
UPLOAD_BYTES = 128 * MEGABYTE

SIMULATED_EVENTS = 100_000  # for each plan
SIMULATED_SIZE = 120_000  # players times rounds
