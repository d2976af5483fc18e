fn f() {
  break;
  continue;
  loop { continuing { break; } }
  loop { continuing { continue; } }
  loop { continuing { return; } }
  loop { break if true; }
  while true { continuing {} }
  switch 1 { 2: {} }
}
