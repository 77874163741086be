-- So that a matrix that has only its recipe is built by a refresh.
UPDATE matrices SET text_version = -1
