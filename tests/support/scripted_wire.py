"""One scripted reply, in the wire format of each model API."""

import json
import uuid
from dataclasses import dataclass

INPUT_TOKENS, OUTPUT_TOKENS = 100, 20  # What a reply reports as its usage by default.


@dataclass(frozen=True)
class Call:
    """A tool call. Text in place of a mapping is the free-form input of a custom tool, such as `apply_patch`."""

    name: str
    input: dict | str
    namespace: str | None = None  # Only for the Responses API.


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: tuple[Call, ...] | list[Call] = ()
    stop: str = "done"  # Or "cut", for the token limit, or "refused".
    input_tokens: int | None = INPUT_TOKENS


def _new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:20]}"


def _pieces(text):
    """Real servers send a text in parts, so a client must join them."""
    middle = len(text) // 2
    return [piece for piece in (text[:middle], text[middle:]) if piece]


def _usage(reply, read, written):
    return {read: reply.input_tokens, written: OUTPUT_TOKENS, "total_tokens": (reply.input_tokens or 0) + OUTPUT_TOKENS}


def _named_events(events):
    return [f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events]


def messages_json(reply, model):
    content = [{"type": "text", "text": reply.text}] if reply.text else []
    content += [{"type": "tool_use", "id": _new_id("toolu"), "name": c.name, "input": c.input} for c in reply.calls]
    stops = {"done": "tool_use" if reply.calls else "end_turn", "cut": "max_tokens", "refused": "refusal"}
    return {
        "id": _new_id("msg"),
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": stops[reply.stop],
        "stop_sequence": None,
        "usage": {"input_tokens": reply.input_tokens, "output_tokens": OUTPUT_TOKENS},
    }


def messages_stream(reply, model):
    whole = messages_json(reply, model)
    empty = {**whole, "content": [], "stop_reason": None, "usage": {**whole["usage"], "output_tokens": 0}}
    events = [{"type": "message_start", "message": empty}]
    for index, block in enumerate(whole["content"]):
        if block["type"] == "text":
            start = {**block, "text": ""}
            deltas = [{"type": "text_delta", "text": piece} for piece in _pieces(block["text"])]
        else:
            start = {**block, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    end = {"stop_reason": whole["stop_reason"], "stop_sequence": None}
    events.append({"type": "message_delta", "delta": end, "usage": {"output_tokens": OUTPUT_TOKENS}})
    return _named_events([*events, {"type": "message_stop"}])


def chat_json(reply, model):
    message = {"role": "assistant", "content": reply.text}
    if reply.calls:
        functions = [{"name": call.name, "arguments": json.dumps(call.input)} for call in reply.calls]
        message["tool_calls"] = [{"id": _new_id("call"), "type": "function", "function": f} for f in functions]
    stops = {"done": "tool_calls" if reply.calls else "stop", "cut": "length", "refused": "content_filter"}
    return {
        "id": _new_id("chatcmpl"),
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": stops[reply.stop]}],
        "usage": _usage(reply, "prompt_tokens", "completion_tokens"),
    }


def chat_stream(reply, model):
    whole = chat_json(reply, model)
    choice = whole["choices"][0]
    deltas = [{"role": "assistant", "content": ""}, *({"content": piece} for piece in _pieces(reply.text))]
    deltas += [{"tool_calls": [{"index": i, **call}]} for i, call in enumerate(choice["message"].get("tool_calls", []))]
    base = {"id": whole["id"], "object": "chat.completion.chunk", "created": 0, "model": model}
    chunks = [{**base, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
    chunks.append({**base, "choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]})
    chunks.append({**base, "choices": [], "usage": whole["usage"]})
    return [*(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks), "data: [DONE]\n\n"]


def responses_json(reply, model):
    part = {"type": "output_text", "text": reply.text, "annotations": []}
    output = [{"type": "message", "role": "assistant", "id": _new_id("msg"), "content": [part]}] if reply.text else []
    for call in reply.calls:
        item = {"call_id": _new_id("call"), "name": call.name, "namespace": call.namespace}
        if isinstance(call.input, str):
            output.append({**item, "type": "custom_tool_call", "input": call.input})
        else:
            output.append({**item, "type": "function_call", "arguments": json.dumps(call.input)})
    reason = {"cut": "max_output_tokens", "refused": "content_filter"}.get(reply.stop)
    return {
        "id": _new_id("resp"),
        "object": "response",
        "model": model,
        "status": "incomplete" if reason else "completed",
        "incomplete_details": {"reason": reason} if reason else None,
        "output": output,
        "usage": _usage(reply, "input_tokens", "output_tokens"),
    }


def responses_stream(reply, model):
    whole = responses_json(reply, model)
    events = [{"type": "response.created", "response": {**whole, "status": "in_progress", "output": []}}]
    for index, item in enumerate(whole["output"]):
        events.append({"type": "response.output_item.done", "output_index": index, "item": item})
    return _named_events([*events, {"type": f"response.{whole['status']}", "response": whole}])


FORMATS = {
    "/v1/messages": (messages_json, messages_stream),
    "/v1/chat/completions": (chat_json, chat_stream),
    "/v1/responses": (responses_json, responses_stream),
}
