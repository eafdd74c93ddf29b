var second = first + 1;
note('second', second);
