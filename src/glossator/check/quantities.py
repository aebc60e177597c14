"""The kind of quantity that a meaning names, so that "height" and "elevation" are one."""

import re

from glossator.document import without_maths

_KINDS = [
    "length|height|width|depth|thickness|radi(?:us|i)|diameter|distance|size|level|elevation|span"
    "|position|coordinate|dimension|displacement|spacing|wavelength|chord|gap|location|altitude"
    "|長さ|高さ|幅|深さ|厚さ|半径|直径|距離|位置|座標|変位|波長",
    "time(?! series)|temporal|period|duration|interval|delay|lifetime|age|時間|時刻|周期",
    "velocit(?:y|ie)|speed|rate|frequenc(?:y|ie)|flow|flowrate|flux|速度|速さ|周波数|振動数|流量|流束",
    "temperature|温度",
    "pressure|stress|modul(?:us|i)|stiffness|head|圧力|応力",
    "energ(?:y|ie)|heat|enthalp(?:y|ie)|work|power|potential|エネルギー|熱|仕事|エンタルピー",
    "entrop(?:y|ie)|エントロピー",
    "mass|weight|scale|質量|重さ",
    "densit(?:y|ie)|concentration|salinity|fraction|content|level|密度|濃度|分率",
    "area|surface|section|面積",
    "volume|capacity|体積|容積|容量",
    "force|load|thrust|drag|lift|weight|tension|荷重|張力",
    "torque|moment|トルク|モーメント",
    "angle|phase|orientation|inclination|azimuth|角度|位相",
    "viscosit(?:y|ie)|粘度|粘性",
    "conductivit(?:y|ie)|conductance|伝導率",
    "diffusivit(?:y|ie)|diffusion|拡散",
    "^(?:total )?number|count|size|length|dimension|個数|本数|回数",
    "efficienc(?:y|ie)|effectiveness|yield|performance|効率",
    "probabilit(?:y|ie)|likelihood|chance|確率",
    "strain|deformation|ひずみ",
    "noise|error|residual|uncertainty|deviation|variance|誤差|偏差|分散",
    "voltage|potential|電圧|電位",
    "current|電流",
    "resistance|impedance|抵抗",
    "emissivity|emittance|reflectance|reflectivity|absorptance|transmittance|放射率|反射率",
    "porosity|voidage|fraction|空隙率",
    "cost|price|費用|コスト",
    "dissipation|散逸",
    "acceleration|gravity|加速度",
]
_PATTERNS = [re.compile(f"(?i)(?<![a-z])(?:{kind})(?:e?s)?(?![a-z])") for kind in _KINDS]
_AFTER_THE_HEAD = re.compile(r"\s(?:of|in|at|to|for|on|from|between|per|with|that|which)\s.*")


def kinds_of(meaning: str) -> frozenset[int]:
    """Empty where the name is of no kind known here."""
    words = without_maths(meaning).strip()
    return frozenset(kind for kind, names in enumerate(_PATTERNS) if names.search(words))


def head_of(meaning: str) -> str:
    """The "rate" of "rate of mass addition"."""
    return _AFTER_THE_HEAD.sub("", meaning)
