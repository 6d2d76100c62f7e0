package uses

import (
	"slices"

	"sdklog/internal/project/program"
)

// A value is one thing that an expression may be: a chain, or an expression that stands for itself.
type value struct {
	chain *Chain
	expr  *program.Expr
}

// kindOnly has one value for each kind of which nothing but the kind is kept.
var kindOnly = func() (values [program.Boolean + 1]value) {
	for op := range values {
		values[op] = value{expr: &program.Expr{Op: program.Op(op)}}
	}
	return values
}()

var (
	unknown  = kindOnly[program.Unknown]
	someText = kindOnly[program.Text]
)

func (v value) is(op program.Op) bool { return v.expr != nil && v.expr.Op == op }

func (v value) isWanted() bool { return v.chain != nil && v.chain.Root.Wanted }

// isOpaque reports whether the value could be anything.
func (v value) isOpaque() bool {
	return v.is(program.Unknown) || v.chain != nil && !v.chain.Root.Wanted
}

// isDeclared reports whether the value comes from a declared type that says something.
func (v value) isDeclared() bool {
	if v.chain != nil {
		return v.chain.Step == program.Instance && v.isWanted()
	}
	return v.expr.Declared
}

// The limits keep the work in proportion to the project, however dynamic its code. What lies past
// one is unknown, so that it can give a possible finding and never an all-clear.
const (
	// The width is how many values an expression keeps, which also ends the growing chains of
	// `node = node.parent`. It is narrow only if the wide one takes too much work.
	wide, narrow = 256, 6

	workPerExpression = 40 // in values read
	leastWork         = 1 << 20
	maxSpread         = 200  // objects and fields that one object takes from others
	maxChain          = 1000 // steps
	maxEvaluations    = 24   // of one expression
)

// A cell holds what is known so far of one expression, and who has to look again when that grows.
type cell struct {
	values      []value
	readers     []*program.Expr
	queued      bool
	evaluations uint8
}

// A solver works out the values of every expression. It evaluates each one, and again whenever
// something that it read has grown, until nothing grows.
type solver struct {
	files   []*program.File
	modules *modules
	wanted  func(program.Language, string) bool
	asked   map[Root]bool // what wanted has answered

	cells     []cell // by the index of the expression
	objects   map[*program.Expr]*contents
	chains    map[Chain]*Chain
	roots     map[Root]*Root
	made      map[*program.Expr]*program.Expr // the collection that a call such as map builds
	lost      map[*Chain]bool                 // wanted chains that go out of sight
	truncated map[*program.Expr]bool          // collections of which not every item was followed

	width    int
	limited  bool // whether it gives up when workLeft runs out
	workLeft int
	current  *program.Expr // being evaluated; nil once all is solved
	queue    []*program.Expr
}

func newSolver(files []*program.File, wanted func(program.Language, string) bool, width int) *solver {
	s := &solver{
		modules:   newModules(files),
		wanted:    wanted,
		asked:     map[Root]bool{},
		width:     width,
		objects:   map[*program.Expr]*contents{},
		chains:    map[Chain]*Chain{},
		roots:     map[Root]*Root{},
		lost:      map[*Chain]bool{},
		truncated: map[*program.Expr]bool{},
		made:      map[*program.Expr]*program.Expr{},
	}
	s.files = s.connected(files)
	var count int32
	s.forEach(func(e *program.Expr) {
		if !e.IsValue() {
			e.Index = count
			count++
		}
	})
	s.cells = make([]cell, count)
	s.workLeft = leastWork + workPerExpression*int(count)
	return s
}

// solve returns a solved project. If the wide solver runs out of work, a narrow one starts afresh.
func solve(files []*program.File, wanted func(program.Language, string) bool) *solver {
	s := newSolver(files, wanted, wide)
	s.limited = true
	s.run()
	if s.isExhausted() {
		s = newSolver(files, wanted, narrow)
		s.run()
	}
	s.limited = false
	return s
}

func (s *solver) isExhausted() bool { return s.workLeft < 0 && s.limited }

func (s *solver) run() {
	s.forEach(s.evaluate)
	s.settle()
	// What has no value by now gets none from the project: a parameter that only outsiders pass, or a
	// field that was set out of sight.
	s.forEach(func(e *program.Expr) {
		if e.Op == program.Function {
			for _, parameter := range e.Parts {
				s.giveUpOn(parameter)
			}
		}
	})
	s.forEach(func(e *program.Expr) {
		if e.Op == program.Member || e.Op == program.Item || e.Op == program.Call {
			s.giveUpOn(e)
		}
	})
	s.current = nil
}

func (s *solver) forEach(visit func(*program.Expr)) {
	for _, file := range s.files {
		for _, e := range file.Exprs {
			visit(e)
		}
	}
}

// settle evaluates what is queued, until nothing grows.
func (s *solver) settle() {
	for len(s.queue) > 0 {
		e := s.queue[0]
		s.queue = s.queue[1:]
		c := s.cellOf(e)
		c.evaluations++
		if c.evaluations > maxEvaluations {
			s.add(e, unknown) // and it stays marked as queued, so that it is never woken again
			continue
		}
		c.queued = false
		s.evaluate(e)
	}
}

// giveUpOn makes an expression unknown if it has no value yet.
func (s *solver) giveUpOn(e *program.Expr) {
	if !e.IsValue() && len(s.cellOf(e).values) == 0 {
		s.add(e, unknown)
		s.settle()
	}
}

func (s *solver) cellOf(e *program.Expr) *cell { return &s.cells[e.Index] }

// valuesOf returns what is known of an expression so far.
func (s *solver) valuesOf(e *program.Expr) []value {
	switch {
	case e.Op <= program.Boolean && e.Op != program.Literal && !e.Declared:
		return slices.Clip(kindOnly[e.Op : e.Op+1]) // a list of one, without allocating
	case e.IsValue():
		return []value{{expr: e}}
	}
	c := s.cellOf(e)
	s.watch(c)
	s.workLeft -= len(c.values)
	return c.values
}

// watch has the current expression evaluated again when a cell grows.
func (s *solver) watch(c *cell) {
	last := len(c.readers) - 1
	if s.current != nil && (last < 0 || c.readers[last] != s.current) {
		c.readers = append(c.readers, s.current)
	}
}

// wake queues the expressions that have read a cell.
func (s *solver) wake(c *cell) {
	for _, reader := range c.readers {
		other := s.cellOf(reader)
		if !other.queued {
			other.queued = true
			s.queue = append(s.queue, reader)
		}
	}
	c.readers = c.readers[:0]
}

// add gives an expression more values. Once it has many, a further literal is just some text, and once it is
// full, any other value is unknown.
func (s *solver) add(e *program.Expr, values ...value) {
	c := s.cellOf(e)
	const comparisonsPerRead = 16 // about what they cost
	s.workLeft -= len(values) * len(c.values) / comparisonsPerRead
	for _, v := range values {
		if slices.Contains(c.values, v) {
			continue
		}
		if len(c.values) >= s.width/2 && v.is(program.Literal) {
			v = someText
		}
		if len(c.values) >= s.width && v != someText {
			s.lose(v)
			v = unknown
		}
		if !slices.Contains(c.values, v) {
			c.values = append(c.values, v)
			s.wake(c)
		}
	}
}

// lose notes a value that is not followed any further.
func (s *solver) lose(v value) {
	if v.isWanted() {
		s.lost[v.chain] = true
	}
}

func (s *solver) evaluate(e *program.Expr) {
	if s.isExhausted() {
		return
	}
	s.current = e
	switch e.Op {
	case program.Variable:
		for _, part := range e.Parts {
			s.add(e, s.valuesOf(part)...)
		}
	case program.Import:
		s.add(e, s.imported(e))
	case program.Global:
		s.add(e, s.global(e))
	case program.Member:
		for _, owner := range s.valuesOf(e.Of) {
			s.add(e, s.member(owner, e.Name)...)
		}
	case program.Item:
		for _, collection := range s.valuesOf(e.Of) {
			s.add(e, s.items(collection, e.Name)...)
		}
	case program.Instance:
		for _, class := range s.valuesOf(e.Of) {
			s.add(e, s.instance(class))
		}
	case program.Store:
		for _, owner := range s.valuesOf(e.Of) {
			s.store(owner, e)
		}
	case program.Call:
		s.call(e)
	}
}
