% Five students' marks on two papers.
marks = [62 71; 55 80; 78 66; 49 74; 83 90];
Z = standardise(marks);
fprintf('%6.3f %6.3f\n', Z');
fprintf('best: student %d\n', bestStudent(marks));
