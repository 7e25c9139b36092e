package format

import "github.com/graze/graze/format/internal/codec"

// An OptionError is wrapped in the error of a read that one of the [ReadOptions]
// would settle, or whose value is at fault. Its field Option is the option's
// name, such as "Columns", and Err is the cause. A program can use it to point
// at its own flag or control. Warnings name an option as "ReadOptions.Columns".
type OptionError = codec.OptionError
