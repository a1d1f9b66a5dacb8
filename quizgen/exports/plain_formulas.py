"""Formulas as lines of text. A platform that drops MathML would show 42/6 as 426."""

from question_bank.blocks import Beside, Block, Equation, Paragraph


def with_plain_formulas(block: Block) -> Block:
    if isinstance(block, Beside):
        return Beside(tuple(map(with_plain_formulas, block.blocks)))
    return Paragraph(block.text) if isinstance(block, Equation) else block
