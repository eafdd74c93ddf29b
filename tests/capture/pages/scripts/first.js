var first = 1;
note('first', first, document.currentScript.src.split('/').pop());
