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
SENSE_STEPS = 1500
SHARPNESS = 16

work, encoder, output = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
steps = sys.argv[4:]
lessons = json.loads((work / "lessons.json").read_text())
texts = lessons["texts"]
random.seed(1)
torch.manual_seed(1)
began = time.time()


def tell(line):
    print(f"{time.time() - began:4.0f} s  {line}", flush=True)


def batches_by_length(items, length_of, size):
    """Texts of one length need no padding, which the tagger's backward pass would read."""
    by_length = defaultdict(list)
    for item in items:
        by_length[length_of(item)].append(item)
    return [same[at : at + size] for same in by_length.values() for at in range(0, len(same), size)]


def encode(name, model, wanted):
    """The states of these texts, kept on disk from one training to the next."""
    file = work / f"{name}.pickle"
    known = pickle.loads(file.read_bytes()) if file.exists() else {}
    fresh = sorted({tuple(one["ids"]) for one in wanted} - known.keys())
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(model, options)
    for batch in batches_by_length(fresh, len, 16):
        ids = np.array(batch, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        known.update(zip(batch, session.run(None, inputs)[0].astype(np.float16)))
    if fresh:
        file.write_bytes(pickle.dumps(known))
    tell(f"encoded {len(fresh)} of {len(wanted)} texts")
    return [torch.from_numpy(known[tuple(one["ids"])]) for one in wanted]


states = encode("states", encoder, texts)
ids = [torch.tensor(text["ids"]) for text in texts]


def senses_of(net, numbers):
    """In a few runs of like length, since most texts are far shorter than the longest."""
    order = torch.tensor([len(ids[n]) for n in numbers]).argsort()
    runs = []
    for run in order.chunk(4):
        own = [numbers[at] for at in run.tolist()]
        padded = pad_sequence([ids[n] for n in own], batch_first=True)
        runs.append(net(pad_sequence([states[n] for n in own], batch_first=True).float(), padded, padded > 0))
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
    groups = [{**one, "phrases": [p for p in one["phrases"] if not p["kept"]]} for one in lessons["groups"]]
    groups = [one for one in groups if one["phrases"]]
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


def tagging_loss(net, batch, fields):
    shapes = torch.tensor([one["shapes"] for one in batch])
    firsts = shapes > 0
    if net.training:
        # Many people type no capitals.
        shapes = torch.where(torch.rand(len(batch), 1) < 0.2, shapes & ~3, shapes)
    outputs = net(torch.stack([one["lower"] for one in batch]).float(), shapes)
    kinds, parts, starts, roles = (one[firsts] for one in outputs)
    wanted = {
        (layer, key): torch.tensor([tag for one in batch for tag in one[layer][key]])
        for layer in ("kinds", "parts")
        for key in ("classes", "starts")
    }
    # A phrase is one clause by convention, whatever politeness it holds.
    weight = torch.tensor([1.0 if one["isGoal"] else 0.15 for one in batch for _ in one["kinds"]["classes"]])
    loss = (weight * F.cross_entropy(kinds, wanted["kinds", "classes"], reduction="none", label_smoothing=0.02)).sum()
    loss += F.cross_entropy(parts, wanted["parts", "classes"], reduction="sum", label_smoothing=0.02)
    begun = torch.stack([wanted["kinds", "starts"], wanted["parts", "starts"]], 1).float()
    loss += 1.5 * (weight[:, None].sqrt() * F.binary_cross_entropy_with_logits(starts, begun, reduction="none")).sum()
    offsets = np.cumsum([0] + [len(one["kinds"]["classes"]) for one in batch])
    spans = [(offset, role) for offset, one in zip(offsets, batch) for role in one["roles"]]
    if spans:
        pooling = np.zeros((len(spans), len(roles)), dtype=np.float32)
        for at, (offset, role) in enumerate(spans):
            pooling[at, offset + np.array(role["words"])] = 1
        scores = SHARPNESS * F.normalize(torch.from_numpy(pooling) @ roles, dim=-1) @ fields["senses"].T
        places = torch.tensor([fields["places"][role["label"]] for _, role in spans])
        loss += F.cross_entropy(scores, places, reduction="sum")
    right = [(kinds.argmax(1) == wanted["kinds", "classes"]), (parts.argmax(1) == wanted["parts", "classes"])]
    return loss / 500, torch.stack(right).float()


def train_tagger(senses):
    net = Tagger(lessons["kinds"], lessons["parts"], load_file(hf_hub_download(PUBLISHED, "model.safetensors")))
    taggings = sum(lessons["epochs"], lessons["kept"])
    labels = sorted({role["label"] for one in taggings for role in one["roles"]})
    fields = {"senses": senses[labels], "places": {label: at for at, label in enumerate(labels)}}

    def in_batches(taggings):
        random.shuffle(taggings)
        batches = batches_by_length(taggings, lambda one: len(one["ids"]), 24)
        return random.sample(batches, len(batches))

    epochs = [in_batches(epoch) for epoch in lessons["epochs"]]
    kept = in_batches(lessons["kept"])
    half = str(work / "lower.onnx")
    extract_model(encoder, half, ["input_ids", "attention_mask", "token_type_ids"], [lessons["middle"]], check_model=False)
    for one, lower in zip(taggings, encode("lower", half, taggings)):
        one["lower"] = lower
    step = optimiser_for(net, 3e-3, sum(map(len, epochs)))
    for epoch in epochs:
        for batch in epoch:
            step(tagging_loss(net.train(), batch, fields)[0])
        with torch.no_grad():
            kinds, parts = torch.cat([tagging_loss(net.eval(), batch, fields)[1] for batch in kept], 1).mean(1)
        tell(f"words of goals kept back: {kinds:.3f} have the right kind, {parts:.3f} the right part")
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
    export(train_tagger(senses), "tagger", ["states", "shapes"], ["kinds", "parts", "starts", "roles"])
