# Shell completion for bash and zsh. Source this file, with trueodds on the PATH.
eval "$(trueodds completion)"
