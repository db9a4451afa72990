"""Trains the heads on what lessons.ts wrote. Run by main.ts: train.py <work folder> <encoder> <output folder> [steps]."""

import json
import pickle
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from onnx.utils import extract_model
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from heads import SENSE, STATE, Sense, Tagger

PUBLISHED = "sentence-transformers/all-MiniLM-L6-v2"
SENSE_STEPS = 1800
SHARPNESS = 16
RIVALS = 48
PIECES_IN_BATCH = 700
UNKNOWN, SOME = -1, -2
# Halves the time where the processor has it, and would only add to it elsewhere.
HAS_BF16 = torch.cpu._is_avx512_bf16_supported()

work, encoder, output = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
steps = sys.argv[4:]
lessons = json.loads((work / "lessons.json").read_text())
texts = lessons["texts"]
# Batches are so small that a second thread only waits for the first.
torch.set_num_threads(1)
random.seed(1)
torch.manual_seed(1)
began = time.time()


def tell(line):
    print(f"{time.time() - began:4.0f} s  {line}", flush=True)


def batches_by_length(items, length_of):
    """Texts of one length need no padding, which the tagger's backward pass would read."""
    by_length = defaultdict(list)
    for item in items:
        by_length[length_of(item)].append(item)
    sized = [(same, PIECES_IN_BATCH // length) for length, same in by_length.items()]
    return [same[at : at + size] for same, size in sized for at in range(0, len(same), size)]


def encode(model, wanted, known):
    """The states of these texts. Those that were not `known` are added to it."""
    fresh = sorted({tuple(one["ids"]) for one in wanted} - known.keys())
    session = onnxruntime.InferenceSession(model)
    for batch in batches_by_length(fresh, len):
        ids = np.array(batch, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        known.update(zip(batch, session.run(None, inputs)[0].astype(np.float16)))
    tell(f"encoded {len(fresh)} of {len(wanted)} texts")
    return [torch.from_numpy(known[tuple(one["ids"])]) for one in wanted]


def encode_once(wanted):
    """They are kept on disk from one training to the next."""
    file = work / "states.pickle"
    known = pickle.loads(file.read_bytes()) if file.exists() else {}
    before = len(known)
    states = encode(encoder, wanted, known)
    if len(known) > before:
        file.write_bytes(pickle.dumps(known))
    return states


states = encode_once(texts)
ids = [torch.tensor(text["ids"]) for text in texts]


def senses_of(net, numbers):
    """In a few runs of like length, since most texts are far shorter than the longest."""
    order = torch.tensor([len(ids[n]) for n in numbers]).argsort()
    runs = []
    for run in order.chunk(4):
        own = [numbers[at] for at in run.tolist()]
        padded = pad_sequence([ids[n] for n in own], batch_first=True)
        given = pad_sequence([states[n] for n in own], batch_first=True).float()
        with torch.autocast("cpu", enabled=HAS_BF16 and net.training):
            runs.append(net(given, padded, padded > 0).float())
    return torch.cat(runs)[order.argsort()]


def all_senses(net):
    with torch.no_grad():
        return torch.cat([senses_of(net.eval(), list(run)) for run in np.array_split(range(len(texts)), 100)])


def optimiser_for(net, rate, total):
    """Published weights are moved more gently than new ones."""
    named = list(net.named_parameters())
    sets = [{"params": [one for name, one in named if name.startswith("layers") == old]} for old in (False, True)]
    optimiser = torch.optim.AdamW(sets, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [rate, rate / 12], total_steps=total, pct_start=0.08)

    def step(loss):
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2)
        optimiser.step()
        schedule.step()

    return step


def contrast(scores, right):
    """Each row that has a right column is to put its weight on those."""
    chances = (SHARPNESS * scores).log_softmax(1)
    return -chances.masked_fill(~right, -1e4).logsumexp(1)[right.any(1)].mean()


def train_sense():
    net = Sense()
    means = torch.stack([states[n].float().mean(0) for n in range(0, len(texts), 5)])
    net.plain.weight.data = torch.linalg.svd(means, full_matrices=False)[2][:SENSE].clone()
    groups = [one for one in lessons["groups"] if one["phrases"]]
    weights = np.cumsum([len(one["phrases"]) ** 0.7 for one in groups]).tolist()
    step = optimiser_for(net, 3e-3, SENSE_STEPS)
    for _ in range(SENSE_STEPS):
        # Neighbours in a file are of one menu or one screen: opposites, and labels that share a word.
        firsts = random.choices(range(len(groups)), cum_weights=weights, k=20)
        batch = [one for first in firsts for one in groups[first : first + 12]]
        said = [(at, p) for at, one in enumerate(batch) for p in random.sample(one["phrases"], min(2, len(one["phrases"])))]
        columns = {key: at for at, key in enumerate({key for one in batch for key in one["keys"]})}
        has = np.zeros((len(batch), len(columns)), dtype=np.float32)
        for at, one in enumerate(batch):
            has[at, [columns[key] for key in one["keys"]]] = 1
        akin = torch.from_numpy(has) @ torch.from_numpy(has).T > 0
        owners = torch.tensor([at for at, _ in said])
        signs = torch.tensor([p["sign"] for _, p in said])
        wishes = senses_of(net, [p["text"] for _, p in said])
        labels = senses_of(net, [random.choice(one["labels"]) for one in batch])
        itself = torch.eye(len(said), dtype=torch.bool)
        same = akin[owners][:, owners] & (signs[:, None] * signs >= 0) & ~itself
        to_labels = wishes @ labels.T
        loss = contrast(to_labels, akin[owners]) + contrast((wishes @ wishes.T).masked_fill(itself, -2), same)
        step(loss + 0.3 * contrast(to_labels.T, akin[owners].T))
    tell(f"trained the senses, to a loss of {loss.item():.2f}")
    return net.eval()


def pooled(vectors, batch, key):
    """The stretches that the batch lists under `key`, and for each the direction of its words' vectors."""
    offsets = np.cumsum([0] + [len(one["kinds"]["classes"]) for one in batch])
    stretches = [(offset, stretch) for offset, one in zip(offsets, batch) for stretch in one[key]]
    pooling = np.zeros((len(stretches), len(vectors)), dtype=np.float32)
    for at, (offset, stretch) in enumerate(stretches):
        pooling[at, offset + np.array(stretch["words"])] = 1
    return [stretch for _, stretch in stretches], F.normalize(torch.from_numpy(pooling) @ vectors, dim=-1)


def intent_loss(meant, intents, aims):
    """A clause is to be near its centre, and nearer to that and to its label than to their rivals. Also which are."""
    rivals = aims["contests"][[one["contest"] for one in meant]]
    right = torch.zeros_like(rivals)
    for at, one in enumerate(meant):
        rivals[at, one["spared"]] = False
        right[at, one["right"]] = True
    # The far ones add nothing but time.
    nearest = (intents.detach() @ aims["centres"].T).masked_fill_(~rivals, -1).topk(RIVALS).indices
    rows = torch.cat([nearest.flatten(), torch.tensor([row for one in meant for row in one["right"]]).long()]).unique()
    near, right, rivals, is_label = intents @ aims["centres"][rows].T, right[:, rows], rivals[:, rows], aims["isLabel"][rows]

    def lost_among(sort):
        own, has = right & sort, (right & sort).any(1)
        among, best = near.masked_fill(~(rivals & sort | own), -9)[has], near.masked_fill(~own, -9)[has]
        return ((SHARPNESS * among).logsumexp(1) - (SHARPNESS * best).logsumexp(1)).sum(), best.amax(1), among.amax(1)

    lost, own, first = lost_among(~is_label)
    return lost + 3 * (1 - own).sum() + 0.4 * lost_among(is_label)[0], own >= first


def tagging_loss(net, batch, aims):
    shapes = torch.tensor([one["shapes"] for one in batch])
    firsts = shapes > 0
    if net.training:
        # Many people type no capitals.
        shapes = torch.where(torch.rand(len(batch), 1) < 0.2, shapes & ~3, shapes)
    lower = torch.stack([one["lower"] for one in batch]).float()
    with torch.autocast("cpu", enabled=HAS_BF16):
        outputs = net(lower, shapes)
    kinds, parts, starts, roles, intents = (one[firsts] for one in outputs)
    wanted = {
        (layer, key): torch.tensor([tag for one in batch for tag in one[layer][key]])
        for layer in ("kinds", "parts")
        for key in ("classes", "starts")
    }
    weight = torch.tensor([one["weight"] for one in batch for _ in one["kinds"]["classes"]], dtype=torch.float)
    loss = (weight * F.cross_entropy(kinds, wanted["kinds", "classes"], reduction="none", label_smoothing=0.02)).sum()
    part = wanted["parts", "classes"]
    loss += F.cross_entropy(parts[part >= 0], part[part >= 0], reduction="sum", label_smoothing=0.02)
    loss -= 0.5 * parts[part == SOME].log_softmax(1)[:, 1:].logsumexp(1).sum()
    begun = torch.stack([wanted["kinds", "starts"], wanted["parts", "starts"]], 1).float()
    stakes = torch.stack([weight.sqrt(), (part != UNKNOWN).float()], 1)
    loss += 1.5 * (stakes * F.binary_cross_entropy_with_logits(starts, begun, reduction="none")).sum()
    spans, directions = pooled(roles, batch, "roles")
    if spans:
        places = torch.tensor([aims["places"][span["label"]] for span in spans])
        loss += F.cross_entropy(SHARPNESS * directions @ aims["fields"].T, places, reduction="sum")
    meant, directions = pooled(intents, batch, "intents")
    lost, is_first = intent_loss(meant, directions, aims) if meant else (0, torch.zeros(0))
    right = [kinds.argmax(1) == wanted["kinds", "classes"], parts.argmax(1) == part, is_first]
    return (loss + lost) / 500, [one.float() for one in right]


def aims_of(senses):
    """What roles and intents are trained toward. The senses stay as they are."""
    labels = sorted({role["label"] for one in sum(lessons["epochs"], lessons["kept"]) for role in one["roles"]})
    contests = torch.zeros(len(lessons["contests"]), len(lessons["centres"]), dtype=torch.bool)
    for at, rows in enumerate(lessons["contests"]):
        contests[at, rows] = True
    return {
        "fields": senses[labels],
        "places": {label: at for at, label in enumerate(labels)},
        "centres": F.normalize(torch.stack([senses[one["texts"]].mean(0) for one in lessons["centres"]]), dim=-1),
        "isLabel": torch.tensor([one["isLabel"] for one in lessons["centres"]]),
        "contests": contests,
    }


def train_tagger(senses):
    net = Tagger(lessons["kinds"], lessons["parts"], load_file(hf_hub_download(PUBLISHED, "model.safetensors")))
    aims, half, known = aims_of(senses), str(work / "lower.onnx"), {}
    extract_model(encoder, half, ["input_ids", "attention_mask", "token_type_ids"], [lessons["middle"]], check_model=False)

    def in_batches(taggings):
        random.shuffle(taggings)
        for one, lower in zip(taggings, encode(half, taggings, known)):
            one["lower"] = lower
        batches = batches_by_length(taggings, lambda one: len(one["ids"]))
        return random.sample(batches, len(batches))

    kept = in_batches(lessons["kept"])
    total = sum(len(batches_by_length(epoch, lambda one: len(one["ids"]))) for epoch in lessons["epochs"])
    step = optimiser_for(net, 3e-3, total)
    for epoch in lessons["epochs"]:
        for batch in in_batches(epoch):
            step(tagging_loss(net.train(), batch, aims)[0])
        with torch.no_grad():
            rights = zip(*(tagging_loss(net.eval(), batch, aims)[1] for batch in kept))
        kinds, parts, intents = (torch.cat(right).mean() for right in rights)
        tell(f"in goals kept back: {kinds:.3f} of words have the right kind, {parts:.3f} the right part; {intents:.3f} of clauses the right intent")
        torch.save(net.state_dict(), work / "tagger.pt")
    return net.eval()


def export(net, name, inputs, outputs):
    example = {"states": torch.zeros(1, 5, STATE), "ids": torch.ones(1, 5).long(), "shapes": torch.ones(1, 5).long()}
    torch.onnx.export(
        net,
        tuple(example[one] for one in inputs),
        work / f"{name}.onnx",
        input_names=inputs,
        output_names=outputs,
        dynamic_axes={one: {1: "pieces"} for one in inputs + outputs if one != "sense"},
        dynamo=False,
    )
    quantize_dynamic(work / f"{name}.onnx", output / f"{name}.generated.onnx", op_types_to_quantize=["MatMul"], per_channel=True)


if "senses" in steps:
    sense = train_sense()
    torch.save(sense.state_dict(), work / "sense.pt")
    export(sense, "sense", ["states", "ids"], ["sense"])
else:
    sense = Sense()
    sense.load_state_dict(torch.load(work / "sense.pt"))
senses = all_senses(sense)
(work / "senses.bin").write_bytes(senses.numpy().tobytes())
if "tagger" in steps:
    export(train_tagger(senses), "tagger", ["states", "shapes"], ["kinds", "parts", "starts", "roles", "intents"])
