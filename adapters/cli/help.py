"""Help in the manual's notation, without Python's types."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


class PlainHelp(TyperCommand):
    """A command whose help says `GAME` and `--force`, where Typer would say `{GAME}` and `--force <bool>`."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [(p.metavar or "", p.required) for p in self.params if isinstance(p, TyperArgument)]
        return ["[OPTIONS]", *(name if required else f"[{name.strip('[]')}]" for name, required in arguments)]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


class PlainGroupHelp(TyperGroup):
    """The same, for the list of commands."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _hide_types(parameters: list[Any]) -> None:
    for parameter in parameters:
        if isinstance(parameter, TyperArgument) or not parameter.metavar:
            parameter.display_type_rich = lambda ctx: None
