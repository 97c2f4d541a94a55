package dev.trueodds.problem;

/**
 * It is written as whole plays, so its steps are the engine's choice, and nothing may be asked of
 * one.
 */
public interface WholePlays extends Problem.Ability {}
