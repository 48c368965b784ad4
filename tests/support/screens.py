"""The clickable table with no browser."""

import html
import re

from cardrites.hosting import respond
from tests.support.secrets import unpacked


class Screen:
    """Does as the script does. `sent` is all the text that the last click brought."""

    def __init__(self, table, seat=0):
        self.table, self.seat, self.reply, self.art = table, seat, {}, set()
        self.ask()

    def ask(self, do="look", value="", **more):
        self.replies = []
        self._exchange({"do": do, "value": value, **more})
        while self.reply.get("pending"):
            self._exchange({"do": "advance"})
        return self.words

    def _exchange(self, request):
        kept = {
            key: self.reply.get(key, "") for key in ("at", "since", "seat", "selected", "panel")
        }
        kept |= {"art": " ".join(self.art), "packed": "yes"}
        self.table, reply = respond(self.table, self.seat, kept | request, saves=True)
        self.replies.append(reply)
        self.reply = reply | unpacked(reply["packed"])
        self.art |= set(re.findall(r'data-art="(\w+)', str(self.reply)))

    def write(self, key, text):
        return self.ask("write", key, text=text, was=self.boxes[key])

    def turn_up_the_world(self):
        while "Turn up the next" in self.words:
            self.ask(*self.buttons("move")[0])

    @property
    def sent(self):
        return "\n".join(text for reply in self.replies for text in reply.values())

    @property
    def words(self):
        return html.unescape(" ".join(re.sub("<[^>]*>", " ", self.reply["html"]).split()))

    @property
    def boxes(self):
        found = re.findall(r'(?s)<textarea name="(.*?)".*?>\n(.*?)</textarea>', self.reply["html"])
        return {key: html.unescape(text) for key, text in found}

    def buttons(self, *kinds):
        found = re.findall(r'data-do="(\w+)" data-value="([^"]*)"', self.reply["html"])
        return [(do, html.unescape(value)) for do, value in found if do in kinds]
