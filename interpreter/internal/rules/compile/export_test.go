package compile

// BuiltIns lists the built-in names, functions and members, as each starts in a rule.
func BuiltIns() []string {
	var names []string
	for name := range globals {
		names = append(names, name)
	}
	for name := range functions {
		names = append(names, name+"(")
	}
	for kind, known := range members {
		for name := range known {
			names = append(names, kind.String()+"."+name)
		}
	}
	return names
}
