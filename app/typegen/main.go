// Typegen prints the TypeScript declarations of the Go services. Run it from the repository's root.
package main

import (
	"fmt"
	"reflect"

	"transom/app/service"
)

func main() { fmt.Print(declarations(".")) }

func declarations(root string) string {
	return typeScript(root, new(service.App).Services(), reflect.TypeFor[service.Push]())
}
