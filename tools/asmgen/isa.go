package main

// A vector is eight lanes of 32 bits. An instruction set with narrower registers
// holds it in two. It lasts until the next label: whatever must outlive that is
// kept in the walk.
type vector struct {
	lo, hi *value
	// If all lanes are equal, element may hold the number too, in the given lane.
	element *value
	lane    int
}

// A scalar is one of the general registers, of 64 bits.
type scalar int

const (
	none   scalar = iota
	walk          // the argument
	node          // being tested, or the parent of the packet that is
	child         // the packet
	height        // of the stack
	set           // a bit for each lane that has passed
	lane
	group // for an inner loop
	t0
	t1
	t2
)

// An operand is a scalar or an int.
type operand any

// An address is base + index × scale + offset, and the size of what is there.
type address struct {
	base, index   scalar
	scale, offset int
	size          int
	name          string // for the reader of the assembly
}

func (a address) indexed(index scalar, scale int) address {
	a.index, a.scale = index, scale
	return a
}

func (a address) plus(bytes int) address {
	a.offset += bytes
	return a
}

// A term is a triple of float64, and its factor if that is not nil.
type term struct {
	triple address
	factor *address
}

// An operator combines two vectors lane by lane, or two scalars.
type operator int

const (
	add operator = iota
	subtract
	multiply
	and
	or
	andNot // a &^ b

	// For vectors only. A comparison gives all bits or none, and none for NaN.
	divide
	minimum
	maximum
	atMost
	below

	// For scalars only.
	shiftLeft
	shiftRight
)

// A condition compares two scalars.
type condition int

const (
	equal condition = iota
	unequal
	less    // signed
	greater // signed
	over    // unsigned
	meets   // a & b != 0
	misses  // a & b == 0
)

// suffixes spells the conditions for both instruction sets. There is none for an
// unsigned less, because the carry flag means the opposite on each.
var suffixes = [...]string{equal: "EQ", unequal: "NE", less: "LT", greater: "GT", over: "HI", meets: "NE", misses: "EQ"}

// An isa is an instruction set. Its methods append to a program.
type isa interface {
	registerFile

	// enter begins a function by loading its pointer arguments, given by name.
	enter(names []string, into ...scalar)
	leave()
	// call passes walk to a function. It keeps no scalar.
	call(function string)
	// frame sets dst to the start of the function's local space.
	frame(dst scalar)
	jump(to label)
	jumpIf(a scalar, c condition, b operand, to label)
	prefetch(from address)

	// loadScalar extends with zeros, but 32 bits with their sign.
	loadScalar(dst scalar, from address)
	storeScalar(to address, src scalar)
	move(dst scalar, src operand)
	compute(dst, a scalar, op operator, b operand)
	moveIf(dst, src, a scalar, c condition, b operand)
	countBits(dst, src scalar)
	lowestBit(dst, src scalar)
	highestBit(dst, src scalar)

	load(from address) vector
	store(to address, v vector)
	// broadcast loads one number into every lane, and storeFirst stores lane 0.
	broadcast(from address) vector
	storeFirst(to address, v vector)
	// literal has the given bits in each lane, or one word in all.
	literal(words ...uint32) vector
	// loadShorts converts eight 16-bit integers to float32.
	loadShorts(from address, signed bool) vector
	// loadVertices reads eight points of three float64, and returns each coordinate
	// times the float64 at scale, less the one in the twelve at origin.
	loadVertices(from, scale, origin address) [3]vector
	// loadTriple returns, in the first three lanes, a sum of triples of float64, each
	// of which may be multiplied by one float64. The fourth lane is 0.
	loadTriple(terms ...term) vector
	storeFour(to address, v vector)
	// spread copies one of the first four lanes to all of those.
	spread(v vector, lane int) vector
	// fill stores a scalar eight times.
	fill(to address, src scalar)

	apply(a vector, op operator, b vector) vector
	// mulAdd is c + a·b and mulSub is c − a·b.
	mulAdd(a, b, c vector) vector
	mulSub(a, b, c vector) vector
	sqrt(v vector) vector
	abs(v vector) vector
	// negative is the mask of lanes whose top bit is set.
	negative(v vector) vector
	choose(mask, ifSet, otherwise vector) vector

	// otherHalf exchanges the first four lanes with the last.
	otherHalf(v vector) vector
	// following moves each lane down by one. The last is left undefined.
	following(v vector) vector
	// least is the smallest float of all lanes, and leastBits the smallest unsigned integer.
	least(v vector) vector
	leastBits(v vector) vector
	// descending sorts the lanes as signed integers.
	descending(v vector) vector

	// firstLane copies the bits of lane 0. signs gathers a bit from each lane of a mask, and
	// maskOf is its inverse.
	firstLane(dst scalar, v vector)
	signs(dst scalar, v vector)
	maskOf(src scalar) vector
}
