"""What the balance lab's commands return. Each field is also a key of the JSON."""
