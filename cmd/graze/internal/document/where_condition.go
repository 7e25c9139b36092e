package document

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/graze/graze/format/model"
)

// A truth is a value of three-valued logic, as in SQL. A test of an attribute that
// a record lacks is unknown, so neither it nor its negation matches.
type truth int8

const (
	isFalse truth = iota - 1
	isUnknown
	isTrue
)

// A condition is a compiled expression. It joins tests by and, or and not, and
// expr runs the tests. It is not safe for concurrent use.
type condition struct {
	// names are the attributes whose values evaluate takes.
	names    []string
	evaluate func(values []model.Value) (truth, error)

	attributes []Attribute
	source     file.Source
}

func parseCondition(text string) (*parser.Tree, error) {
	tree, err := parser.Parse(text)
	if fault, ok := errors.AsType[*file.Error](err); ok {
		hint := ""
		if strings.Contains(fault.Message, `"="`) {
			hint = "; equality is =="
		} else if strings.ContainsAny(fault.Message, "“”„‘’") {
			hint = `; a text goes in straight quotes, "like this"`
		}
		return nil, fmt.Errorf("column %d: %s%s", fault.Column+1, fault.Message, hint)
	}
	return tree, err
}

func compileCondition(text string, attributes []Attribute) (*condition, error) {
	tree, err := parseCondition(text)
	if err != nil {
		return nil, err
	}
	c := &condition{attributes: attributes, source: tree.Source}
	c.evaluate, err = c.compile(tree.Node)
	return c, err
}

type evaluator = func(values []model.Value) (truth, error)

func (c *condition) compile(node ast.Node) (evaluator, error) {
	switch n := node.(type) {
	case *ast.UnaryNode:
		if n.Operator == "not" || n.Operator == "!" {
			operand, err := c.compile(n.Node)
			return func(values []model.Value) (truth, error) {
				result, err := operand(values)
				return -result, err
			}, err
		}
	case *ast.BinaryNode:
		switch n.Operator {
		case "and", "&&":
			return c.compileJoin(n, isFalse)
		case "or", "||":
			return c.compileJoin(n, isTrue)
		}
	}
	return c.compileTest(node)
}

// compileJoin compiles and or or, given the value of one operand that decides it.
func (c *condition) compileJoin(n *ast.BinaryNode, decisive truth) (evaluator, error) {
	left, errLeft := c.compile(n.Left)
	right, errRight := c.compile(n.Right)
	return func(values []model.Value) (truth, error) {
		a, err := left(values)
		if a == decisive || err != nil {
			return a, err
		}
		b, err := right(values)
		return decisive * max(decisive*a, decisive*b), err
	}, cmp.Or(errLeft, errRight)
}

func (c *condition) compileTest(node ast.Node) (evaluator, error) {
	text := node.String()
	ast.Walk(&node, visitor(c.joinName))
	var used []int // in c.names
	var err error
	expectsNil := false
	ast.Walk(&node, visitor(func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.NilNode:
			expectsNil = true
		case *ast.BinaryNode:
			expectsNil, err = expectsNil || n.Operator == "??", cmp.Or(c.checkEquality(n), err)
		case *ast.IdentifierNode:
			a, unknown := FindAttribute(c.attributes, n.Value)
			if unknown != nil {
				err = cmp.Or(err, unknown)
				return
			}
			if !slices.Contains(c.names, a.Name) {
				c.names = append(c.names, a.Name)
			}
			n.Value, used = a.Name, append(used, slices.Index(c.names, a.Name))
		}
	}))
	if err != nil {
		return nil, err
	}
	env, machine := map[string]any{}, new(vm.VM)
	program, err := compiler.Compile(&parser.Tree{Node: node, Source: c.source}, conf.New(env))
	return func(values []model.Value) (truth, error) {
		for _, i := range used {
			operand := operandOf(values[i])
			if operand == nil && !expectsNil {
				return isUnknown, nil
			}
			env[c.names[i]] = operand
		}
		result, err := machine.Run(program, env)
		return truthOf(text, result, err)
	}, err
}

func truthOf(test string, result any, err error) (truth, error) {
	if fault, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(fault.Message)
	}
	switch {
	case err != nil && strings.Contains(err.Error(), "string"):
		return isUnknown, fmt.Errorf("%s: %w; float(x) makes a number of a text, and string(x) a text of a number", test, err)
	case err != nil:
		return isUnknown, fmt.Errorf("%s: %w", test, err)
	case result == true:
		return isTrue, nil
	case result == false:
		return isFalse, nil
	}
	return isUnknown, fmt.Errorf("%s is %v, and neither true nor false", test, result)
}

type visitor func(*ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }

// joinName makes one name of $env["addr:street"], and of a column such as velocity[0].
func (c *condition) joinName(node *ast.Node) {
	member, ok := (*node).(*ast.MemberNode)
	if !ok {
		return
	}
	name := member.String()
	key, isText := member.Property.(*ast.StringNode)
	if isText && member.Node.String() == "$env" {
		name = key.Value
	} else if !slices.ContainsFunc(c.attributes, func(a Attribute) bool { return a.Name == name }) {
		return
	}
	ast.Patch(node, &ast.IdentifierNode{Value: name})
}

// checkEquality refuses to compare a text with a number, which expr would call unequal without a word.
func (c *condition) checkEquality(n *ast.BinaryNode) (err error) {
	list, isList := n.Right.(*ast.ArrayNode)
	switch {
	case n.Operator == "==" || n.Operator == "!=":
		return cmp.Or(c.checkLiteral(n.Left, n.Right), c.checkLiteral(n.Right, n.Left))
	case n.Operator == "in" && isList:
		for _, item := range list.Nodes {
			err = cmp.Or(err, c.checkLiteral(n.Left, item))
		}
	}
	return err
}

func (c *condition) checkLiteral(operand, literal ast.Node) error {
	name, isName := operand.(*ast.IdentifierNode)
	if !isName {
		return nil
	}
	a, _ := FindAttribute(c.attributes, name.Value) // an unknown one has its own error
	switch literal := literal.(type) {
	case *ast.IdentifierNode: // as when a shell has taken the quotes off
		_, unknown := FindAttribute(c.attributes, literal.Value)
		if unknown != nil && (a.Kind == model.KindText || slices.Contains(builtIn, a.Name)) {
			return fmt.Errorf("%w; as a text, %s needs quotes: '%s == %q'", unknown, literal.Value, a.Name, literal.Value)
		}
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		if a.Kind == model.KindText {
			return fmt.Errorf("%s holds text, so write %q", a.Name, literal.String())
		}
	case *ast.StringNode:
		if a.Kind == model.KindInt || a.Kind == model.KindFloat || a.Kind == model.KindBool {
			return fmt.Errorf("%s holds no text, so write %s without quotes", a.Name, literal.Value)
		}
	}
	return nil
}

// operandOf returns a value as expr takes it.
func operandOf(v model.Value) (operand any) {
	if v.Kind() != model.KindJSON {
		return v.Any()
	}
	_ = json.Unmarshal([]byte(v.String()), &operand) // a number beyond float64 stays nil
	return operand
}
