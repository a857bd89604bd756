from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_even_for_type_checking():
    graph = grimp.build_graph("croupier", "workflows", "activities", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # A cycle raises CycleError, which names its modules.
    assert len(list(TopologicalSorter(imports).static_order())) > 300
