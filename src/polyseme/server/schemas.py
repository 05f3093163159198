"""The requests and answers, as OpenAPI describes them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from polyseme.formats.writers import EXTRAS
from polyseme.methods import PRESETS


class TextRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(examples=["She turned the job offer down."])
    method: str | None = Field(None, description=f"{', '.join(PRESETS)}; by default the server's.", examples=["neural"])
    min_confidence: float | None = Field(None, description="Leave out less likely senses (0 to 1).", examples=[0])


class TagRequest(TextRequest):
    id: str | None = Field(None, description="Comes back as the document's id.", examples=["a"])
    format: Literal["json", "jsonl", "conllu", "csv", "html"] = "json"
    add: list[str] = Field([], description=f"More to write: {', '.join(EXTRAS)}.", examples=[["alternatives"]])


class SpanRequest(TextRequest):
    start: int = Field(description="In code points, not UTF-16 units.", examples=[25])
    end: int = Field(examples=[29])


class DisambiguateRequest(SpanRequest):
    add: list[str] = Field([], description="More to write, beside the alternatives and the dictionary's fields.")


class ReasonsRequest(SpanRequest):
    key: str


class Sense(BaseModel):
    model_config = ConfigDict(extra="allow")

    lemma: str
    pos: Literal["n", "v", "a", "r"]
    number: int
    key: str = Field(examples=["turn_down%2:40:00::"])
    synset: str = Field(examples=["02237338-v"])
    name: str = Field(examples=["refuse.v.02"])
    definition: str


class Mention(Sense):
    text: str
    spans: list[tuple[int, int]] = Field(description="Code points in the text; several if the expression is split.")
    confidence: float


class Document(BaseModel):
    model_config = ConfigDict(extra="allow")

    format: int
    id: str | None
    text: str
    mentions: list[Mention]


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    method: str
    methods: list[str]
    queue: int = Field(description="Requests that are being answered or wait their turn.")
    max_queue: int
    max_body: int = Field(description="In bytes.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause and the remedy.")


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        413: "The body is too large.",
        422: "The request cannot be used as given.",
        501: "The method or extra needs data or a package that the server lacks.",
        503: "The queue is full.",
    }.items()
}
