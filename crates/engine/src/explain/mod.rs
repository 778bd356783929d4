//! Model-agnostic explanations (XDAv2, section 2.1).
