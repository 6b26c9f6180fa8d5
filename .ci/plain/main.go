// Plain holds Go code to two habits that golangci-lint has no rule for: a statement assigns one thing,
// and the header of an `if` or a `switch` changes nothing but `err`.
//
// Its arguments are the files to check.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
)

func main() {
	files := token.NewFileSet()
	status := 0
	for _, path := range os.Args[1:] {
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if fault := faultOf(node); fault != "" {
				fmt.Printf("%s: %s\n", files.Position(node.Pos()), fault)
				status = 1
			}
		}
	}
	os.Exit(status)
}

func faultOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IfStmt:
		return faultOfHeader(n.Init)
	case *ast.SwitchStmt:
		return faultOfHeader(n.Init)
	case *ast.AssignStmt:
		if len(n.Rhs) > 1 && !isSwap(n) {
			return "assign each of these in a statement of its own"
		}
	}
	return ""
}

func faultOfHeader(header ast.Stmt) string {
	assignment, ok := header.(*ast.AssignStmt)
	if header == nil || ok && (assignment.Tok == token.DEFINE || setsErr(assignment)) {
		return ""
	}
	return "move this header's statement to a line of its own"
}

func setsErr(assignment *ast.AssignStmt) bool {
	return types.ExprString(assignment.Lhs[len(assignment.Lhs)-1]) == "err"
}

func isSwap(assignment *ast.AssignStmt) bool {
	left := assignment.Lhs
	right := assignment.Rhs
	return len(left) == 2 &&
		types.ExprString(left[0]) == types.ExprString(right[1]) &&
		types.ExprString(left[1]) == types.ExprString(right[0])
}
