"""Tell a game of Napoleon in Japanese, and word its refusals, from JSON data alone.

python napoleon_in_japanese.py napoleon.jsonl
"""

# Japanese has its own colon and brackets.
# ruff: noqa: RUF001

import sys
from typing import Any

import trickengine
from trickengine.games.napoleon import Napoleon, NapoleonState

Data = dict[str, Any]

NAMES = ["佐藤", "鈴木", "高橋", "田中", "伊藤", "渡辺"]
SUITS = {"C": "クラブ", "D": "ダイヤ", "H": "ハート", "S": "スペード"}
VERBS = {
    "pass": "パス",
    "bid": "宣言",
    "partner": "副官の指名",
    "discard": "捨て札",
    "give": "カードの受け渡し",
    "play": "プレイ",
    "deal": "配札",
    "end": "終了",
    "claim": "クレーム",
    "award": "得点の裁定",
    "misdeal": "配り直し",
    "next dealer": "親の変更",
    "forfeit": "棄権",
}
REASONS = {
    "mighty": "マイティ",
    "joker": "ジョーカー",
    "jack_of_trumps": "正ジャック",
    "other_jack": "裏ジャック",
    "rule_of_twos": "セイム・ツー",
    "yoromeki": "よろめき",
    "highest_trump": "一番強い切り札",
    "highest_of_suit": "台札のスートで一番強いカード",
    "special_rule": "特別ルール",
    "claimed": "クレーム",
}
OUTCOMES = {
    "made": "ナポレオン軍の勝ち",
    "defeated": "連合軍の勝ち",
    "all_twenty": "全取りでナポレオン軍の負け",
    "awarded": "裁定",
}
ACTIONS = {
    "pass": "パス",
    "bid": "{suit}で{number}枚を宣言",
    "partner": "副官に{card}を指名",
    "discard": "{card}を捨てる",
    "play": "{card}",
}
EVENTS = {
    "dealt": "{dealer}が配ります。",
    "acted": "{seat}：{action}",
    "auction_won": "{napoleon}がナポレオンです。",
    "partner_revealed": "副官は{partner}です。",
    "trick_won": "第{number}トリックは{winner}が取りました（{reason}）。",
    "hand_scored": "{outcome}。得点は{points}です。",
    "thrown_in": "この回は流れました。",
    "ruled": "裁定：{ruling}",
    "shown": "{seat}が{cards}を見せました。",
    "game_over": "{winners}の優勝です。",
}
# The first sentence whose details are all there is used.
REFUSALS = {
    "bad_input": ["データの形式が正しくありません。"],
    "bad_notation": ["「{text}」は読み取れません。", "操作を読み取れません。"],
    "bad_option": ["設定（{options}）が正しくありません。"],
    "bid_too_high": ["宣言は{highest}枚までです。"],
    "bid_too_low": ["宣言は{lowest}枚からです。", "「{bid}」より強い宣言が必要です。"],
    "cannot_claim": ["このクレームは認められません。"],
    "cannot_end": ["今はゲームを終了できません。"],
    "cannot_name_suit": ["{card}ではスートを指定できません。"],
    "card_not_held": ["{cards}は手札にありません。"],
    "game_over": ["ゲームは終了しています。"],
    "invalid_deal": ["配り方が正しくありません。"],
    "invalid_ruling": ["この裁定は正しくありません。"],
    "joker_hunted": ["ジョーカー請求です。{allowed}を出してください。"],
    "joker_led_first": ["最初のトリックでは{card}を台札にできません。"],
    "must_follow_suit": ["台札は{suit}です。出せるのは{allowed}です。"],
    "must_name_suit": ["ジョーカーを台札にするときはスートを指定してください。"],
    "not_a_seats_action": ["プレイヤーは裁定を下せません。"],
    "not_allowed": ["「{action}」はできません。"],
    "not_in_pack": ["このゲームでは{card}を使いません。"],
    "not_your_turn": ["今は{waiting_for}の番です。", "今は誰の番でもありません。"],
    "has_seen_cards": ["その後に新しいカードを見たので、この手は取り消せません。"],
    "nothing_to_take_back": ["取り消せる手がありません。"],
    "stale_step": ["ゲームが先に進んでいます。"],
    "wrong_phase": ["今は{verb}ではなく、{verbs}の場面です。", "今は{verb}はできません。"],
}


def word(key: str, value: Any) -> str:
    """One field or detail, by its name."""
    if isinstance(value, list):
        return "、".join(word(key, each) for each in value)
    if isinstance(value, dict):
        return fill(ACTIONS.get(value["type"], VERBS[value["type"]]), value)
    if key in ("card", "cards", "allowed"):
        return (
            "ジョーカー" if value == "JK" else f"{SUITS[value[1]]}の{value[0].replace('T', '10')}"
        )
    if key in ("seat", "dealer", "napoleon", "partner", "winner", "winners", "waiting_for"):
        return "なし" if value is None else NAMES[value]
    words = {"suit": SUITS, "verb": VERBS, "verbs": VERBS, "reason": REASONS, "outcome": OUTCOMES}
    return words[key][value] if key in words else str(value)


def keys(sentence: str) -> list[str]:
    return [part.partition("}")[0] for part in sentence.split("{")[1:]]


def fill(sentence: str, data: Data) -> str:
    return sentence.format(**{key: word(key, data[key]) for key in keys(sentence)})


def tell(event: Data) -> str:
    """A sentence for an event, or nothing for one that needs none."""
    if event["type"] == "acted" and event["action"] is None:
        return fill("{seat}：{verb}（伏せ札）", event)
    fields = {**event, **event.get("trick", {}), **event.get("result", {})}
    return fill(EVENTS.get(event["type"], ""), fields)


def refuse(error: Data) -> str:
    """A sentence for an error, from its code and details."""
    details = {key: value for key, value in error["details"].items() if value != []}
    sentence = next(each for each in REFUSALS[error["code"]] if set(keys(each)) <= set(details))
    return fill(sentence, details)


def story(state: NapoleonState) -> list[str]:
    """The latest hand, as a spectator saw it."""
    return [line for event in state.view(None).seen if (line := tell(event.to_dict()))]


if __name__ == "__main__":
    print(*story(trickengine.load(sys.argv[1], Napoleon)), sep="\n")
