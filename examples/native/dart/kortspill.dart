// kortspill.h for Dart. Copy this file into a Flutter app. It needs no package.
import 'dart:convert';
import 'dart:ffi';
import 'dart:io';

typedef _Text = Pointer<Uint8>;

final _library = Platform.isIOS
    ? DynamicLibrary.process()
    : DynamicLibrary.open(Platform.isWindows ? 'kortspill.dll' : 'libkortspill.${Platform.isMacOS ? 'dylib' : 'so'}');
final _system = Platform.isWindows ? DynamicLibrary.open('ucrtbase.dll') : DynamicLibrary.process();

final _malloc = _system.lookupFunction<_Text Function(Size), _Text Function(int)>('malloc');
final _free = _system.lookupFunction<Void Function(_Text), void Function(_Text)>('free');
final _new = _library.lookupFunction<Pointer Function(), Pointer Function()>('kortspill_new');
final _close = _library.lookupFunction<Void Function(Pointer), void Function(Pointer)>('kortspill_free');
final _actor = _library.lookupFunction<Int Function(Pointer), int Function(Pointer)>('kortspill_actor');
final _view = _library.lookupFunction<_Text Function(Pointer, Int), _Text Function(Pointer, int)>('kortspill_view');
final _events = _library.lookupFunction<_Text Function(Pointer, Int, Int), _Text Function(Pointer, int, int)>(
  'kortspill_events',
);
final _botMove = _library
    .lookupFunction<_Text Function(Pointer, _Text, Double), _Text Function(Pointer, _Text, double)>(
      'kortspill_bot_move',
    );

class KortspillException implements Exception {
  final String message;
  KortspillException(this.message);

  @override
  String toString() => message;
}

/// One game at a time. Close it when you are done.
class KortspillTable {
  Pointer _table = _new();

  int get actor => _actor(_table);
  Map<String, dynamic> get about => jsonDecode(_get('about'));
  List<dynamic> get payoffs => jsonDecode(_get('payoffs'));
  void deal(Map<String, dynamic> options) => _give('deal', jsonEncode(options));
  Map<String, dynamic> view(int seat) => jsonDecode(_read(_view(_table, seat)));
  List<dynamic> events(int seat, [int since = 0]) => jsonDecode(_read(_events(_table, seat, since)));
  void play(String move) => _give('play', move);
  String botMove(String bot, {double temperature = -1}) => _read(_lend(bot, (c) => _botMove(_table, c, temperature)));
  String save() => _get('save');
  void restore(String save) => _give('restore', save);

  void close() {
    _close(_table);
    _table = nullptr;
  }

  String _get(String name) =>
      _read(_library.lookupFunction<_Text Function(Pointer), _Text Function(Pointer)>('kortspill_$name')(_table));

  void _give(String name, String text) {
    final call = _library.lookupFunction<Int Function(Pointer, _Text), int Function(Pointer, _Text)>('kortspill_$name');
    if (_lend(text, (c) => call(_table, c)) != 0) throw KortspillException(_get('error'));
  }

  String _read(_Text text) {
    if (text == nullptr) throw KortspillException(_get('error'));
    var length = 0;
    while (text[length] != 0) {
      length++;
    }
    return utf8.decode(text.asTypedList(length));
  }

  T _lend<T>(String text, T Function(_Text) use) {
    final bytes = utf8.encode('$text\x00'), copy = _malloc(bytes.length);
    if (copy == nullptr) throw OutOfMemoryError();
    try {
      return use(copy..asTypedList(bytes.length).setAll(0, bytes));
    } finally {
      _free(copy);
    }
  }
}
