/** Runs a model's classes in copies that are rewritten to show what they read and change. */
package dev.trueodds.source.code;
