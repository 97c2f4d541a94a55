"""Finds Storm's rational function: MODEL PROPERTY CONSTANTS UNKNOWN BUILDER POINT...

Prints its value at each point. The builder is `sparse`, `bisimilar` (sparse, then minimised) or
`lumped` (symbolic bisimulation).
"""
import re
import sys
import tempfile
from pathlib import Path

import stormpy
from stormpy import transformations

model, formula, constants, unknown, builder, *points = sys.argv[1:]
with tempfile.NamedTemporaryFile("w", suffix=".prism") as freed:
    freed.write(re.sub(rf"(const\s+double\s+{unknown})\s*=[^;]*", r"\1", Path(model).read_text()))
    freed.flush()
    program = stormpy.parse_prism_program(freed.name)
program, properties = stormpy.instantiate_constants(
    program, constants, stormpy.parse_properties(formula, program))
build = stormpy.build_symbolic_model if builder == "lumped" else stormpy.build_model
built = build[stormpy.RationalFunction](program, properties)
if builder == "lumped":
    built = transformations.perform_bisimulation(
        built, properties, quotient_format=transformations.QuotientFormat.SPARSE)
elif builder == "bisimilar":
    built = transformations.perform_bisimulation(built, properties)
result = stormpy.model_checking(built, properties[0], only_initial_states=True)
function = result.get_value(built.initial_states[0])
for point in points:
    print(function.evaluate({each: stormpy.RationalFunctionCoefficient(point)
                             for each in function.gather_variables()}))
