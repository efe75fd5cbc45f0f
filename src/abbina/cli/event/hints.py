"""What to type next. The actions' messages name no command, since the browser shows them too."""

from collections.abc import Iterator
from contextlib import contextmanager

from abbina.errors import AbbinaError, NoLegalPairing
from abbina.messages import Message

_HINTS = {
    "action.already_paired": "command.hint.unseat",
    "action.draft_outdated": "command.hint.draft",
    "action.force_posted": "command.hint.change_posted",
    "action.game_stays": "command.hint.forfeit_or_repair",
    "action.keeps_place": "command.hint.remove",
    "action.lacks.round_dates": "command.hint.round_dates",
    "action.lacks.settings": "command.hint.set",
    "action.last_differs": "command.hint.take_back",
    "action.may_renumber": "command.hint.renumber",
    "action.may_seat": "command.hint.seat",
    "action.rating_only": "command.hint.override",
    "action.rounds_unset": "command.hint.rounds",
    "action.scheduled_game_stays": "command.hint.forfeit",
    "action.sections_made": "command.hint.sections",
    "action.still_adjourned": "command.hint.provisional",
    "action.which_round": "command.hint.which_round",
    "action.which_section": "command.hint.which_section",
    "matches.player_needs_team": "matches.hint.teams",
    "saved.exists": "command.hint.add_section",
    "saved.not_an_event": "command.hint.new",
}


def hinted(message: Message) -> Message:
    """The message, followed by the command that does what it suggests."""
    inner = message.fields.get("message")  # behind the name of its file
    about = inner if isinstance(inner, Message) else message
    if about.code not in _HINTS:
        return message
    return _with(message, Message(_HINTS[about.code], **about.fields))


def hinted_error(error: AbbinaError) -> Message:
    if isinstance(error, NoLegalPairing):
        return _with(error.message, Message("command.hint.by_hand"))
    return hinted(error.message)


@contextmanager
def on_errors() -> Iterator[None]:
    """Decorates a command's `run`."""
    try:
        yield
    except AbbinaError as error:
        error.message = hinted_error(error)
        raise


def _with(message: Message, hint: Message) -> Message:
    return Message("command.hinted", said=message, hint=hint)
