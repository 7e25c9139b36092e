package edit

import "strconv"

// enumName spells an enumeration's value, as "Tool(12)" if it has no name.
func enumName[E ~uint8](value E, typeName string, names ...string) string {
	if int(value) >= len(names) {
		return typeName + "(" + strconv.Itoa(int(value)) + ")"
	}
	return names[value]
}
