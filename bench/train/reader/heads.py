"""The two heads that sit on the frozen sentence encoder, and take its states for a text's pieces."""

import torch
from torch import nn
from torch.nn import functional as F

STATE = 384
SENSE = 128
# Pieces share embeddings by their number, so that only common words are known by heart.
BUCKETS = 8191
SHAPES = 32
HEADS = 12
# The tagger takes the states after so many of the encoder's six layers.
SHARED_LAYERS = 2


class Sense(nn.Module):
    """A unit vector that is near for a wish and its label, whatever values the wish holds."""

    def __init__(self):
        super().__init__()
        self.piece = nn.Embedding(BUCKETS, 48)
        nn.init.normal_(self.piece.weight, std=0.05)
        self.hidden = nn.Linear(STATE + 48, 384)
        self.weight = nn.Linear(384, 2)
        self.plain = nn.Linear(STATE, SENSE, bias=False)
        self.added = nn.Linear(384, SENSE, bias=False)
        nn.init.zeros_(self.added.weight)
        nn.init.zeros_(self.weight.weight)

    def forward(self, states, ids, mask=None):
        hidden = F.gelu(self.hidden(torch.cat([states, self.piece(ids % BUCKETS)], -1)))
        weights = self.weight(hidden)
        if mask is not None:
            weights = weights.masked_fill(~mask[..., None], -1e4)
        weights = weights.softmax(1)
        pooled = F.dropout((weights[..., :1] * states).sum(1), 0.1, self.training)
        learned = F.dropout((weights[..., 1:] * hidden).sum(1), 0.2, self.training)
        return F.normalize(self.plain(pooled) + self.added(learned), dim=-1)


class Layer(nn.Module):
    """One of the encoder's layers, from its published weights."""

    PARTS = {
        "query": "attention.self.query",
        "key": "attention.self.key",
        "value": "attention.self.value",
        "joined": "attention.output.dense",
        "settled": "attention.output.LayerNorm",
        "widened": "intermediate.dense",
        "narrowed": "output.dense",
        "finished": "output.LayerNorm",
    }

    def __init__(self, weights, number):
        super().__init__()
        for name, published in self.PARTS.items():
            own = {part: weights[f"encoder.layer.{number}.{published}.{part}"] for part in ("weight", "bias")}
            shape = own["weight"].shape
            module = nn.LayerNorm(STATE, eps=1e-12) if len(shape) == 1 else nn.Linear(shape[1], shape[0])
            module.load_state_dict(own)
            self.add_module(name, module)

    def forward(self, states):
        query, key, value = (
            part(states).reshape(states.shape[0], -1, HEADS, STATE // HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        heeded = (query @ key.transpose(2, 3) / (STATE // HEADS) ** 0.5).softmax(-1) @ value
        states = self.settled(states + F.dropout(self.joined(heeded.transpose(1, 2).flatten(2)), 0.1, self.training))
        return self.finished(states + F.dropout(self.narrowed(F.gelu(self.widened(states))), 0.1, self.training))


class Tagger(nn.Module):
    """For each piece: its clause's kind, its span's part, whether either starts there, the field that it is for, and
    its share of what its clause asks for. The last two are directions among the senses.

    The encoder's upper layers have learned to blur words into one meaning, so it has its own copy of them.
    """

    def __init__(self, kinds, parts, weights):
        super().__init__()
        self.sizes = [kinds, parts, 2, SENSE, SENSE]
        self.shape = nn.Embedding(SHAPES, STATE)
        nn.init.zeros_(self.shape.weight)
        self.layers = nn.Sequential(*(Layer(weights, number) for number in range(SHARED_LAYERS, 6)))
        self.context = nn.LSTM(STATE, 96, bidirectional=True, batch_first=True)
        self.outward = nn.Linear(192 + STATE, sum(self.sizes))

    def forward(self, states, shapes):
        states = states + self.shape(shapes)
        own = 2 * self.layers(states)
        with torch.autocast("cpu", enabled=False):
            around = self.context((own + states).float())[0]
        return self.outward(F.dropout(torch.cat([around, own], -1), 0.1, self.training)).float().split(self.sizes, -1)
