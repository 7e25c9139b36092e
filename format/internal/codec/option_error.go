package codec

// An OptionError is a fault in the input that one of the options settles, or in that option's value.
type OptionError struct {
	// Option is the name of the field in format.ReadOptions, such as "Columns".
	Option string
	// Err is the cause. It names no option.
	Err error
}

func (e *OptionError) Error() string { return e.Err.Error() + " (see ReadOptions." + e.Option + ")" }

// Unwrap returns the cause.
func (e *OptionError) Unwrap() error { return e.Err }
