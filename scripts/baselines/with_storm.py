"""Prints Storm's exact answer: MODEL PROPERTY CONSTANTS BUILDER/SOLVER.

The builder is `sparse`, `symbolic` (decision diagrams, then a sparse model), `diagrams` (solved as
such) or `lumped` (symbolic bisimulation, which is exact only on the rational functions of a dtmc).
The solver is `default` (topological), `plain` (Eigen, policy iteration), `elimination` or `search`.
"""
import sys

import stormpy
from stormpy import environments, transformations

model, formula, constants, setting = sys.argv[1:]
builder, solver = setting.split("/")
program = stormpy.parse_prism_program(model)
program, properties = stormpy.instantiate_constants(
    program, constants, stormpy.parse_properties(formula, program))
numbers = stormpy.RationalFunction if builder == "lumped" else stormpy.Rational
build = stormpy.build_model if builder == "sparse" else stormpy.build_symbolic_model
built = build[numbers](program, properties)
if builder == "symbolic":
    built = transformations.transform_to_sparse_model(built, properties)
if builder == "lumped":
    built = transformations.perform_bisimulation(
        built, properties, quotient_format=transformations.QuotientFormat.SPARSE)

settings = environments.exact()
linear, methods = environments.EquationSolverType, environments.MinMaxMethod
if solver != "default":
    settings.solver().set_linear_equation_solver_type(
        {"plain": linear.EIGEN, "elimination": linear.ELIMINATION, "search": linear.NATIVE}[solver])
    settings.solver().min_max().method = (
        methods.RATIONAL_SEARCH if solver == "search" else methods.POLICY_ITERATION)
if solver == "search":
    native = settings.solver().native()
    native.method = environments.NativeLinearEquationSolverMethod.RATIONAL_SEARCH
result = stormpy.model_checking(built, properties[0], only_initial_states=True,
                                environment=settings)
if builder == "diagrams":
    result.filter(stormpy.create_filter_initial_states(built))
    print(result.min if hasattr(result, "min") else result)
else:
    print(result.get_value(built.initial_states[0]))
