// The PRISM language for discrete time, and its properties, written from PRISM's manual.
grammar Prism;

// Storm's T, Tmin and Tmax, the long-run S and LRA, and the old "prob" and "rate" for "const double". They are ordinary
// names elsewhere, so the reader marks them.
tokens { TIME, STEADY, OLD_DOUBLE }

model      : (modelType | constant | formula | label | global | module | renamed | rewards | initial)* EOF ;
// A file of properties is cut into items first, so that one cannot block another.
item       : (constant | formula | label | (STRING ':')? expr) EOF ;

modelType  : 'dtmc' | 'probabilistic' | 'mdp' | 'nondeterministic' ;
constant   : ('const' type=('int' | 'double' | 'bool')? | type=OLD_DOUBLE) ID ('=' expr)? ';' ;
formula    : 'formula' ID '=' expr ';' ;
label      : 'label' STRING '=' expr ';' ;
global     : 'global' variable ;
variable   : ID ':' ('[' low=expr '..' high=expr ']' | type=('bool' | 'int')) ('init' first=expr)? ';' ;
module     : 'module' ID variable* command* 'endmodule' ;
renamed    : 'module' name=ID '=' base=ID '[' renaming (',' renaming)* ']' 'endmodule' ;
renaming   : from=ID '=' to=ID ;
command    : '[' ID? ']' expr '->' (update | branch ('+' branch)*) ';' ;
branch     : expr ':' update ;
update     : 'true' | assignment ('&' assignment)* ;
assignment : '(' PRIMED '=' expr ')' ;
rewards    : 'rewards' STRING? reward* 'endrewards' ;
reward     : (open='[' ID? ']')? guard=expr ':' amount=expr ';' ;
initial    : 'init' expr 'endinit' ;

path       : op=('F' | 'G' | 'X') bound? right=expr
           | left=expr op=('U' | 'W' | 'R') bound? right=expr
           | op=('C' | 'I' | STEADY) bound?
           | negations+='!'* '(' inner=path ')'
           | right=expr
           ;
bound      : op=('<=' | '<' | '>=' | '>' | '=') from=expr | op='[' from=expr ',' to=expr ']' ;

// Alternatives run from the strongest binding to the weakest.
expr       : token=(INTEGER | DECIMAL | 'true' | 'false' | ID | STRING)                 # atom
           | '(' expr ')'                                                               # group
           | name=(ID | 'func') '(' expr (',' expr)* ')'                                # call
           | 'filter' '(' op=(ID | '+' | '&' | '|') ',' expr (',' expr)? ')'            # filter
           | kind=('P' | 'Pmin' | 'Pmax' | 'R' | 'Rmin' | 'Rmax' | TIME | STEADY) ('{' structure=expr '}')? goal=ID?
               ('=' '?' | relation=('<' | '<=' | '>=' | '>') limit=expr) 
               '[' asked=path ('|' '|' given=path)? ('{' from=expr '}' ('{' picks+=ID '}')*)? ']'                   # query
           | op='-' expr                                                                # unary
           | <assoc=right> expr op='^' expr                                             # binary
           | expr op=('*' | '/') expr                                                   # binary
           | expr op=('+' | '-') expr                                                   # binary
           | expr op=('<' | '<=' | '>=' | '>') expr                                     # binary
           | expr op=('=' | '!=') expr                                                  # binary
           | op='!' expr                                                                # unary
           | expr op='&' expr                                                           # binary
           | expr op='|' expr                                                           # binary
           | expr op='<=>' expr                                                         # binary
           | <assoc=right> expr op='=>' expr                                            # binary
           | <assoc=right> expr '?' expr ':' expr                                       # conditional
           ;

// No rule takes these, so they are refused by name.
COMPOUND   : ('multi' | 'quantile') SPACE? '(' ;
PRIMED     : ID '\'' ;
ID         : [A-Za-z_] [A-Za-z0-9_]* ;
INTEGER    : [0-9]+ ;
DECIMAL    : [0-9]* '.'? [0-9]+ ([eE] [+-]? [0-9]+)? ;
STRING     : '"' ~["\n]* '"' ;
COMMENT    : '//' ~[\n]* -> skip ;
BLOCK      : '/*' .*? '*/' -> skip ;
SPACE      : [ \t\n\f\u00A0\u200B\u202F\uFEFF]+ -> skip ;
OTHER      : . ;
