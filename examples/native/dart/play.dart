// One game against `hard`. With a kit from `kortspill export hard --game uno --native host --out kit`:
//
//   LD_LIBRARY_PATH=kit/native/linux-x64 dart play.dart [SEED]
import 'dart:convert';
import 'dart:io';

import 'kortspill.dart';

const you = 0;

/// Your app shows the view and asks its user. This takes the first legal move.
String choose(Map<String, dynamic> view) {
  print('Your view: ${jsonEncode(view)}');
  return view['legal'].first;
}

void main(List<String> arguments) {
  final table = KortspillTable();
  try {
    table.deal({'seed': arguments.isEmpty ? DateTime.now().millisecondsSinceEpoch : int.parse(arguments.first)});
    var seen = 0;
    while (true) {
      for (final event in table.events(you, seen)) {
        print('Event: ${jsonEncode(event)}');
        seen++;
      }
      if (table.actor < 0) break;
      table.play(table.actor == you ? choose(table.view(you)) : table.botMove('hard'));
    }
    print('Payoffs: ${jsonEncode(table.payoffs)}');
  } on KortspillException catch (error) {
    stderr.writeln(error);
    exitCode = 1;
  } finally {
    table.close();
  }
}
